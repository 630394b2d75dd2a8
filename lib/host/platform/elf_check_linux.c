/* The dynamic loader trusts a file's headers. It maps segments that reach past the end of a cut
 * file and dies of SIGBUS, and it follows the null pointers of one that is still full of zeros. */
#include "host/platform/elf_check_linux.h"

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const char incomplete[] = "is incomplete; build it again";

struct elf_file {
    const unsigned char *bytes;
    size_t size;
    ElfW(Ehdr) header;
};

static bool holds(const struct elf_file *file, uint64_t offset, uint64_t length)
{
    return offset <= file->size && length <= file->size - offset;
}

static bool read_entry(const struct elf_file *file, uint64_t table, size_t index, void *entry,
                       size_t size)
{
    if (!holds(file, table, ((uint64_t)index + 1) * size)) {
        return false;
    }
    memcpy(entry, file->bytes + table + index * size, size);
    return true;
}

static bool is_blank(const struct elf_file *file, uint64_t offset, uint64_t length)
{
    for (uint64_t i = 0; i < length; i++) {
        if (file->bytes[offset + i] != 0) {
            return false;
        }
    }
    return length > 0;
}

static bool has_segments(const struct elf_file *file)
{
    for (size_t i = 0; i < file->header.e_phnum; i++) {
        ElfW(Phdr) segment;
        if (!read_entry(file, file->header.e_phoff, i, &segment, sizeof segment) ||
            !holds(file, segment.p_offset, segment.p_filesz) ||
            (segment.p_type == PT_DYNAMIC && is_blank(file, segment.p_offset, segment.p_filesz))) {
            return false;
        }
    }
    return file->header.e_phnum > 0;
}

/* Linkers and `cp` write the table of sections last. Some linkers size the file first and fill it
 * in any order, which leaves blank what a finished file never has blank. */
static bool has_sections(const struct elf_file *file)
{
    for (size_t i = 1; i < file->header.e_shnum; i++) {
        ElfW(Shdr) section;
        if (!read_entry(file, file->header.e_shoff, i, &section, sizeof section) ||
            section.sh_type == SHT_NULL) {
            return false;
        }
        const bool vital = (section.sh_flags & SHF_EXECINSTR) || section.sh_type == SHT_DYNSYM ||
                           section.sh_type == SHT_RELA || section.sh_type == SHT_REL;
        if (vital && (!holds(file, section.sh_offset, section.sh_size) ||
                      is_blank(file, section.sh_offset, section.sh_size))) {
            return false;
        }
    }
    return true;
}

const char *vg3_elf_fault(const unsigned char *bytes, size_t size)
{
    struct elf_file file = {.bytes = bytes, .size = size};
    if (size < SELFMAG || is_blank(&file, 0, SELFMAG)) {
        return incomplete;
    }
    if (memcmp(bytes, ELFMAG, SELFMAG) != 0) {
        return "is not a shared library; give the .so file that `make` builds";
    }
    if (!read_entry(&file, 0, 0, &file.header, sizeof file.header)) {
        return incomplete;
    }
    if (file.header.e_ehsize != sizeof file.header) {
        return "is built for another kind of machine";
    }
    if (file.header.e_type != ET_DYN) {
        return "is not a shared library; link it with -shared";
    }
    return has_segments(&file) && has_sections(&file) ? NULL : incomplete;
}
