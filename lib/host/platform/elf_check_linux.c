/* The dynamic loader trusts a file's headers. It maps segments that reach past the end of a cut
 * file and dies of SIGBUS, and it follows the null pointers of one that is still full of zeros. */
#include "host/platform/elf_check_linux.h"

#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const char incomplete[] = "is incomplete; build it again";

/* The linker defines it: the header of the file that this code is in. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
extern const ElfW(Ehdr) __ehdr_start __attribute__((visibility("hidden")));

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

/* The loader passes over a file for another machine, and then says that there is no such file. */
static const char *machine_fault(const ElfW(Ehdr) * header)
{
    const ElfW(Ehdr) *own = &__ehdr_start;
    const unsigned char word_size = header->e_ident[EI_CLASS];
    const unsigned char byte_order = header->e_ident[EI_DATA];
    if (word_size == ELFCLASSNONE || byte_order == ELFDATANONE) {
        return incomplete;
    }
    if (byte_order != own->e_ident[EI_DATA]) {
        return "is built for another processor, with another byte order; build it on this machine";
    }
    if (word_size != own->e_ident[EI_CLASS]) {
        return word_size == ELFCLASS32
                   ? "is built for another processor, a 32-bit one; build it on this machine"
                   : "is built for another processor, a 64-bit one; build it on this machine";
    }
    if (header->e_machine != own->e_machine) {
        return "is built for another processor; build it on this machine";
    }
    return header->e_ehsize == sizeof *header ? NULL : incomplete;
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
    const char *fault = machine_fault(&file.header);
    if (fault) {
        return fault;
    }
    if (file.header.e_type != ET_DYN) {
        return "is not a shared library; link it with -shared";
    }
    return has_segments(&file) && has_sections(&file) ? NULL : incomplete;
}
