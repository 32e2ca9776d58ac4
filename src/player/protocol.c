#include "player/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const char MAGIC[4] = {'R', 'G', 'P', 'L'};

typedef struct {
    char magic[4];
    uint16_t version, kind;
    uint64_t size;
} header;

static bool write_all(int descriptor, const void *bytes, size_t size, rg_error *error)
{
    for (size_t done = 0; done < size;) {
        const char *rest = (const char *)bytes + done;
        ssize_t count = send(descriptor, rest, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno == ENOTSOCK)
            count = write(descriptor, rest, size - done);
        if (count < 0 && errno != EINTR)
            return rg_fail(error, RG_ERROR_SYSTEM, "%s", strerror(errno));
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool read_all(int descriptor, void *bytes, size_t size, rg_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(descriptor, (char *)bytes + done, size - done);
        if (count == 0)
            return rg_fail(error, RG_ERROR_SYSTEM, "the stream ended");
        if (count < 0 && errno != EINTR)
            return rg_fail(error, RG_ERROR_SYSTEM, "%s", strerror(errno));
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool rg_message_send(int descriptor, rg_message_kind kind, const void *payload, size_t size, rg_error *error)
{
    header head = {.version = RG_PROTOCOL_VERSION, .kind = (uint16_t)kind, .size = size};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    return write_all(descriptor, &head, sizeof head, error) && write_all(descriptor, payload, size, error);
}

bool rg_message_receive(int descriptor, rg_message *message, rg_error *error)
{
    *message = (rg_message){0};
    header head = {0};
    if (!read_all(descriptor, &head, sizeof head, error))
        return false;
    if (memcmp(head.magic, MAGIC, sizeof MAGIC) != 0)
        return rg_fail(error, RG_ERROR_INPUT, "what arrived is not a message of rastergate's player");
    if (head.version != RG_PROTOCOL_VERSION)
        return rg_fail(error, RG_ERROR_INPUT, "the other side speaks version %u of the protocol, not %d",
                       head.version, RG_PROTOCOL_VERSION);
    void *payload = malloc(head.size ? head.size : 1);
    if (!payload)
        return rg_fail_memory(error);
    if (!read_all(descriptor, payload, head.size, error)) {
        free(payload);
        return false;
    }
    *message = (rg_message){.kind = head.kind, .size = head.size, .payload = payload};
    return true;
}
