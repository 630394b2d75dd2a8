/* The cells of a grid's chunk as few bytes.
 *
 * An empty chunk has none. Otherwise the first byte is the number of bits in a symbol, and runs of
 * cells follow, row by row, from the lowest bit of each byte. A run is its length as an Elias gamma
 * code, and a symbol: 0 for "as the cell above", or else the kind plus 1. */
#ifndef VG3_CELL_CODING_H
#define VG3_CELL_CODING_H

#include "core/space/grid.h"

/* Brings a chunk's `bytes` up to date, or sets ENOMEM and returns false. */
bool vg3_encode_chunk(struct grid *grid, size_t number);

/* Whether bytes are a whole chunk of this grid, with only kinds that it has. */
bool vg3_is_valid_chunk(const struct grid *grid, size_t number, const unsigned char *bytes,
                        size_t size);

/* Sets a chunk's cells from valid bytes, for which its own `bytes` have room. */
void vg3_decode_chunk(struct grid *grid, size_t number, const unsigned char *bytes, size_t size);

#endif
