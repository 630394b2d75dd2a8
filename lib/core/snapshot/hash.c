/* The hash of a world. */
#include "core/snapshot/format.h"
#include "core/snapshot/write.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* Four independent streams of eight bytes. Recordings hold these hashes, so it must never change.
 */
static uint64_t hash_of(const unsigned char *bytes, size_t size)
{
    uint64_t streams[4] = {1, 2, 3, 4};
    size_t at = 0;
    for (; at + sizeof streams <= size; at += sizeof streams) {
#pragma GCC unroll 4
        for (size_t stream = 0; stream < 4; stream++) {
            streams[stream] = mix(streams[stream], load64(bytes + at + 8 * stream));
        }
    }
    uint64_t hash = size;
    for (; at < size; at++) {
        hash = mix(hash, bytes[at]);
    }
    for (size_t stream = 0; stream < 4; stream++) {
        hash = mix(mix(hash, streams[stream]), 0);
    }
    return hash ? hash : 1;
}

uint64_t VG3_hash(struct vg3_ofunc *ofstruct)
{
    if (!vg3_check_idle(ofstruct, "VG3_hash") || vg3_write_world(ofstruct, true) < 0) {
        return 0;
    }
    return hash_of(ofstruct->write_scratch->written.bytes, ofstruct->write_scratch->written.size);
}
