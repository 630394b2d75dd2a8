/* The dynamic loader trusts a file's headers. It maps segments that reach past the end of a cut
 * file and dies of SIGBUS, and it follows the null pointers of one that is still full of zeros. */
#include "library_file.h"

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const char incomplete[] = "is incomplete; build it again";

struct image {
    const unsigned char *bytes;
    size_t size;
    ElfW(Ehdr) header;
};

static bool holds(const struct image *image, uint64_t offset, uint64_t length)
{
    return offset <= image->size && length <= image->size - offset;
}

static bool read_entry(const struct image *image, uint64_t table, size_t index, void *entry,
                       size_t size)
{
    if (!holds(image, table, ((uint64_t)index + 1) * size)) {
        return false;
    }
    memcpy(entry, image->bytes + table + index * size, size);
    return true;
}

static bool is_blank(const struct image *image, uint64_t offset, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++) {
        if (image->bytes[offset + i] != 0) {
            return false;
        }
    }
    return length > 0;
}

static bool has_segments(const struct image *image)
{
    for (size_t i = 0; i < image->header.e_phnum; i++) {
        ElfW(Phdr) segment;
        if (!read_entry(image, image->header.e_phoff, i, &segment, sizeof segment) ||
            !holds(image, segment.p_offset, segment.p_filesz) ||
            (segment.p_type == PT_DYNAMIC && is_blank(image, segment.p_offset, segment.p_filesz))) {
            return false;
        }
    }
    return image->header.e_phnum > 0;
}

/* Linkers and `cp` write the table of sections last. Some linkers size the file first and fill it
 * in any order, which leaves blank what a finished file never has blank. */
static bool has_sections(const struct image *image)
{
    for (size_t i = 1; i < image->header.e_shnum; i++) {
        ElfW(Shdr) section;
        if (!read_entry(image, image->header.e_shoff, i, &section, sizeof section) ||
            section.sh_type == SHT_NULL) {
            return false;
        }
        const bool vital = (section.sh_flags & SHF_EXECINSTR) || section.sh_type == SHT_DYNSYM ||
                           section.sh_type == SHT_RELA || section.sh_type == SHT_REL;
        if (vital && (!holds(image, section.sh_offset, section.sh_size) ||
                      is_blank(image, section.sh_offset, section.sh_size))) {
            return false;
        }
    }
    return true;
}

const char *vg3_library_fault(const unsigned char *bytes, size_t size)
{
    struct image image = {.bytes = bytes, .size = size};
    if (size < SELFMAG || is_blank(&image, 0, SELFMAG)) {
        return incomplete;
    }
    if (memcmp(bytes, ELFMAG, SELFMAG) != 0) {
        return "is not a shared library; give the .so file that `make` builds";
    }
    if (!read_entry(&image, 0, 0, &image.header, sizeof image.header)) {
        return incomplete;
    }
    if (image.header.e_ehsize != sizeof image.header) {
        return "is built for another kind of machine";
    }
    if (image.header.e_type != ET_DYN) {
        return "is not a shared library; link it with -shared";
    }
    return has_segments(&image) && has_sections(&image) ? NULL : incomplete;
}
