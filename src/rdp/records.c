#include "rdp/records.h"

#include <string.h>

enum { HEADER_SIZE = 16, MEBIBYTE = 1 << 20 };

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

bool rg_rdp_begin_records(const void *bytes, size_t size, rg_rdp_reader *reader, rg_error *error)
{
    if (size < 8 || memcmp(bytes, "RDPDUMP2", 8) != 0)
        return rg_fail(error, RG_ERROR_INPUT,
                       "offset 0: this is no RDP dump, since it does not start with RDPDUMP2");
    if (size < HEADER_SIZE)
        return rg_fail(error, RG_ERROR_INPUT, "offset 8: the file is cut short in its header");
    if (!rg_within_limit(size, RG_RDP_DUMP_BYTES, "bytes in an RDP dump", error))
        return false;
    *reader = (rg_rdp_reader){bytes, (uint32_t)size, HEADER_SIZE, word_at((const uint8_t *)bytes + 8)};
    if (reader->memory_size != 4 * MEBIBYTE && reader->memory_size != 8 * MEBIBYTE)
        return rg_fail(error, RG_ERROR_INPUT, "offset 8: RDRAM must have 4 or 8 MiB, not %u bytes",
                       reader->memory_size);
    uint32_t hidden = word_at(reader->bytes + 12);
    return hidden == RG_RDP_HIDDEN_SIZE ||
           rg_fail(error, RG_ERROR_INPUT, "offset 12: the hidden memory must have 4 MiB, not %u bytes",
                   hidden);
}

static const uint8_t *take(rg_rdp_reader *reader, uint64_t size, rg_error *error)
{
    uint32_t left = reader->size - reader->offset;
    if (size > left) {
        rg_fail(error, RG_ERROR_INPUT, "the file is cut short: this record needs %llu more bytes",
                (unsigned long long)(size - left));
        return NULL;
    }
    reader->offset += (uint32_t)size;
    return reader->bytes + reader->offset - size;
}

static bool read_numbers(rg_rdp_reader *reader, rg_rdp_record *record, rg_error *error)
{
    const uint8_t *bytes = take(reader, 8, error);
    if (bytes) {
        record->place = word_at(bytes);
        record->amount = word_at(bytes + 4);
    }
    return bytes;
}

static bool read_write(rg_rdp_reader *reader, rg_rdp_record *record, uint32_t room, rg_error *error)
{
    if (!read_numbers(reader, record, error))
        return false;
    if ((uint64_t)record->place + record->amount > room)
        return rg_fail(error, RG_ERROR_INPUT,
                       "a write of %u bytes at 0x%06x passes the end of memory, at 0x%06x", record->amount,
                       record->place, room);
    return (record->bytes = take(reader, record->amount, error));
}

static bool read_command(rg_rdp_reader *reader, rg_rdp_record *record, rg_error *error)
{
    if (!read_numbers(reader, record, error))
        return false;
    uint32_t id = record->place;
    if (id >= RG_RDP_COMMAND_IDS)
        return rg_fail(error, RG_ERROR_INPUT, "there is no command 0x%02x", id);
    uint32_t length = rg_rdp_command_length(id);
    if (record->amount != 2 * length)
        return rg_fail(error, RG_ERROR_INPUT, "command 0x%02x has %u 32-bit words, not %u", id, 2 * length,
                       record->amount);
    const uint8_t *bytes = take(reader, 8 * length, error);
    if (!bytes)
        return false;
    for (uint32_t i = 0; i < length; i++)
        record->words[i] = (uint64_t)word_at(bytes + 8 * i) << 32 | word_at(bytes + 8 * i + 4);
    return rg_rdp_id_of(record->words[0]) == id ||
           rg_fail(error, RG_ERROR_INPUT, "the record names command 0x%02x, but holds 0x%02x", id,
                   rg_rdp_id_of(record->words[0]));
}

static bool read_body(rg_rdp_reader *reader, rg_rdp_record *record, rg_error *error)
{
    if (reader->offset == reader->size)
        return rg_fail(error, RG_ERROR_INPUT, "the file is cut short: it lacks the record that ends it");
    const uint8_t *bytes = take(reader, 4, error);
    if (!bytes)
        return false;
    uint32_t kind = word_at(bytes);
    if (kind < RG_RDP_RECORD_STAGE || kind > RG_RDP_RECORD_COMMIT_HIDDEN)
        return rg_fail(error, RG_ERROR_INPUT, "there is no record of kind %u", kind);
    switch (record->kind = (rg_rdp_record_kind)kind) {
    case RG_RDP_RECORD_STAGE: return read_write(reader, record, reader->memory_size, error);
    case RG_RDP_RECORD_STAGE_HIDDEN: return read_write(reader, record, RG_RDP_HIDDEN_SIZE, error);
    case RG_RDP_RECORD_COMMAND: return read_command(reader, record, error);
    case RG_RDP_RECORD_VIDEO: return read_numbers(reader, record, error);
    case RG_RDP_RECORD_END_OF_FILE:
        return reader->offset == reader->size ||
               rg_fail(error, RG_ERROR_INPUT, "%u bytes follow the record that ends the file",
                       reader->size - reader->offset);
    default: return true;
    }
}

bool rg_rdp_read_record(rg_rdp_reader *reader, rg_rdp_record *record, rg_error *error)
{
    record->offset = reader->offset;
    return read_body(reader, record, error) || rg_fail_in(error, "offset %u", record->offset);
}

static void print_record(const rg_rdp_record *record, uint32_t *frame, FILE *out)
{
    fprintf(out, "%8u  ", record->offset);
    switch (record->kind) {
    case RG_RDP_RECORD_STAGE:
    case RG_RDP_RECORD_STAGE_HIDDEN:
        fprintf(out, "stage %u bytes of %s at 0x%06x\n", record->amount,
                record->kind == RG_RDP_RECORD_STAGE ? "RDRAM" : "hidden memory", record->place);
        break;
    case RG_RDP_RECORD_COMMAND: rg_rdp_print_command(record->words, out); break;
    case RG_RDP_RECORD_VIDEO:
        fprintf(out, "video register %u = 0x%08x\n", record->place, record->amount);
        break;
    case RG_RDP_RECORD_END_OF_FRAME: fprintf(out, "end of frame %u\n", (*frame)++); break;
    case RG_RDP_RECORD_SYNC: fputs("Sync Full\n", out); break;
    case RG_RDP_RECORD_END_OF_FILE: fputs("end of file\n", out); break;
    case RG_RDP_RECORD_COMMIT: fputs("replace RDRAM with what was staged\n", out); break;
    case RG_RDP_RECORD_COMMIT_HIDDEN: fputs("replace the hidden memory with what was staged\n", out); break;
    }
}

bool rg_rdp_list(const void *bytes, size_t size, FILE *out, rg_error *error)
{
    rg_rdp_reader reader = {0};
    if (!rg_rdp_begin_records(bytes, size, &reader, error))
        return false;
    fprintf(out, "%8u  RDPDUMP2, with %u MiB of RDRAM\n", 0, reader.memory_size / MEBIBYTE);
    rg_rdp_record record = {0};
    for (uint32_t frame = 0; record.kind != RG_RDP_RECORD_END_OF_FILE;) {
        if (!rg_rdp_read_record(&reader, &record, error))
            return false;
        print_record(&record, &frame, out);
    }
    return true;
}
