/* The records of an RDPDUMP2 file. Every number in it is a little-endian 32-bit word. */
#ifndef RG_RDP_RECORDS_H
#define RG_RDP_RECORDS_H

#include "rdp/commands.h"

enum { RG_RDP_DUMP_BYTES = 1 << 30, RG_RDP_DUMP_FRAMES = 10000, RG_RDP_HIDDEN_SIZE = 4 << 20 };

typedef enum {
    RG_RDP_RECORD_STAGE = 1, /* writes into a staging copy of RDRAM */
    RG_RDP_RECORD_COMMAND,
    RG_RDP_RECORD_VIDEO,
    RG_RDP_RECORD_END_OF_FRAME,
    RG_RDP_RECORD_SYNC,
    RG_RDP_RECORD_END_OF_FILE,
    RG_RDP_RECORD_COMMIT, /* replaces all of RDRAM with that copy */
    RG_RDP_RECORD_STAGE_HIDDEN,
    RG_RDP_RECORD_COMMIT_HIDDEN,
} rg_rdp_record_kind;

typedef struct {
    const uint8_t *bytes;
    uint32_t size, offset; /* of the next record */
    uint32_t memory_size;
} rg_rdp_reader;

typedef struct {
    rg_rdp_record_kind kind;
    uint32_t offset;
    uint32_t place, amount; /* an address and a size, or a video register and its value */
    const uint8_t *bytes;
    uint64_t words[RG_RDP_LONGEST_COMMAND];
} rg_rdp_record;

bool rg_rdp_begin_records(const void *bytes, size_t size, rg_rdp_reader *reader, rg_error *error);
/* Messages start with the record's offset. Do not call it again after the end of the file. */
bool rg_rdp_read_record(rg_rdp_reader *reader, rg_rdp_record *record, rg_error *error);

/* Prints every record, up to the first that is faulty. */
bool rg_rdp_list(const void *bytes, size_t size, FILE *out, rg_error *error);

#endif
