#include "core/snapshot/grid_values.h"

static void add_rect(struct value_pass *pass, struct vg3_rect rect)
{
    add_number(pass, 0, "x", rect.x, ALWAYS);
    add_number(pass, 1, "y", rect.y, ALWAYS);
    add_number(pass, 2, "w", rect.w, ALWAYS);
    add_number(pass, 3, "h", rect.h, ALWAYS);
}

static void add_text(struct value_pass *pass, uint64_t slot, const char *name, const char *text)
{
    if (text) {
        const size_t start = vg3_extend_name(pass, "%s", name);
        vg3_add_text(pass, subkey(pass->owner_key, slot), (const unsigned char *)text,
                     strlen(text));
        pass->text.count = start;
    }
}

static void add_kind(struct value_pass *pass, const struct vg3_cell_kind *kind)
{
    add_text(pass, 0, "oid", kind->oid);
    const struct terms_before before = begin_picture(pass);
    add_text(pass, 1, "picture", kind->picture);
    add_number(pass, 4, "frame", kind->frame, UNLESS_ZERO);
    end_picture(pass, before);
    add_number(pass, 5, "slope.left", kind->slope.left, UNLESS_ZERO);
    add_number(pass, 6, "slope.right", kind->slope.right, UNLESS_ZERO);
    add_number(pass, 7, "subid", kind->subid, UNLESS_ZERO);
    vg3_extend_name(pass, "part.");
    add_rect(pass, kind->part);
}

/* The hash takes the sum that the grid keeps, so only a visitor costs a pass over the cells. */
static void add_cells(struct value_pass *pass, const struct grid *grid, uint64_t key)
{
    add_term(pass, key, grid->cell_hash);
    const size_t columns = (size_t)grid->view.columns;
    for (size_t at = 0; pass->visit && at < cell_count(grid); at++) {
        if (grid->cells[at]) {
            pass->text.count = 0;
            vg3_extend_name(pass, "grid.cells[%lu][%lu]", (unsigned long)(at / columns),
                            (unsigned long)(at % columns));
            vg3_show_number(pass, "", subkey(key, at), grid->cells[at], grid->cells[at], false);
        }
    }
}

void vg3_add_grid_values(struct value_pass *pass, const struct grid *grid)
{
    const uint64_t holder_key = pass->owner_key;
    const uint64_t key = mix(holder_key ^ key_of_name("grid"));
    pass->owner_key = key;
    vg3_extend_name(pass, "grid.");
    add_number(pass, 4, "columns", grid->view.columns, ALWAYS);
    add_number(pass, 5, "rows", grid->view.rows, ALWAYS);
    add_number(pass, 6, "first_id", grid->view.first_id, ALWAYS);
    add_number(pass, 7, "kind_count", (int64_t)grid->view.kind_count, ALWAYS);
    vg3_extend_name(pass, "first_cell.");
    add_rect(pass, grid->view.first_cell);
    for (size_t at = 1; at < grid->view.kind_count; at++) {
        if (grid->described[at].oid) {
            pass->owner_key = mix(subkey(key, at));
            pass->text.count = 0;
            vg3_extend_name(pass, "grid.kinds[%lu].", (unsigned long)at);
            add_kind(pass, &grid->described[at]);
        }
    }
    add_cells(pass, grid, mix(key));
    pass->owner_key = holder_key;
    pass->text.count = 0;
}
