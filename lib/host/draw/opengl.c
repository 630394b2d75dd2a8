#include "host/draw/opengl.h"

#include <string.h>

/* ISO C has no cast from a data pointer to a function pointer. */
static bool load(void *function, const char *name)
{
    const void *address = SDL_GL_GetProcAddress(name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool load_es(struct opengl *gl, const uint16_t *indices, int index_count)
{
    PFNGLGENBUFFERSPROC make_buffers = NULL;
    if (!load(&make_buffers, "glGenBuffers") || !load(&gl->bind_buffer, "glBindBuffer") ||
        !load(&gl->fill_buffer, "glBufferData") ||
        !load(&gl->set_attribute, "glVertexAttribPointer") || !load(&gl->draw, "glDrawElements")) {
        return false;
    }
    /* They go with the renderer. SDL draws without indices, so those can stay bound. */
    make_buffers(ARRAY_COUNT, gl->buffers);
    gl->bind_buffer(GL_ELEMENT_ARRAY_BUFFER, gl->buffers[INDEX_ARRAY]);
    gl->fill_buffer(GL_ELEMENT_ARRAY_BUFFER, index_count * (GLsizeiptr)sizeof *indices, indices,
                    GL_STATIC_DRAW);
    return true;
}

bool vg3_opengl_load(struct opengl *gl, const SDL_RendererInfo *renderer, const uint16_t *indices,
                     int index_count)
{
    gl->is_es = strcmp(renderer->name, "opengles2") == 0;
    if (gl->is_es) {
        return load_es(gl, indices, index_count);
    }
    /* Without that extension, SDL pads its textures and rescales their coordinates. */
    return strcmp(renderer->name, "opengl") == 0 &&
           SDL_GL_ExtensionSupported("GL_ARB_texture_non_power_of_two") &&
           load(&gl->enable_array, "glEnableClientState") &&
           load(&gl->disable_array, "glDisableClientState") &&
           load(&gl->push_arrays, "glPushClientAttrib") &&
           load(&gl->pop_arrays, "glPopClientAttrib") &&
           load(&gl->set_positions, "glVertexPointer") && load(&gl->set_colors, "glColorPointer") &&
           load(&gl->set_corners, "glTexCoordPointer") &&
           load(&gl->draw_range, "glDrawRangeElements");
}

static void send_array(const struct opengl *gl, enum gl_array array, const void *items, int count)
{
    const bool is_color = array == COLOR_ARRAY;
    const GLsizeiptr item_size = is_color ? sizeof(SDL_Color) : sizeof(SDL_FPoint);
    gl->bind_buffer(GL_ARRAY_BUFFER, gl->buffers[array]);
    gl->fill_buffer(GL_ARRAY_BUFFER, count * item_size, items, GL_STREAM_DRAW);
    gl->set_attribute(array, is_color ? 4 : 2, is_color ? GL_UNSIGNED_BYTE : GL_FLOAT, is_color, 0,
                      NULL);
}

static void draw_on_es(const struct opengl *gl, const struct triangles *triangles)
{
    send_array(gl, POSITION_ARRAY, triangles->positions, triangles->vertex_count);
    send_array(gl, COLOR_ARRAY, triangles->colors, triangles->vertex_count);
    if (triangles->corners) {
        send_array(gl, CORNER_ARRAY, triangles->corners, triangles->vertex_count);
    }
    gl->draw(GL_TRIANGLES, triangles->index_count, GL_UNSIGNED_SHORT, NULL);
    gl->bind_buffer(GL_ARRAY_BUFFER, 0);
}

void vg3_opengl_draw(const struct opengl *gl, const struct triangles *triangles)
{
    if (gl->is_es) {
        draw_on_es(gl, triangles);
        return;
    }
    gl->push_arrays(GL_CLIENT_VERTEX_ARRAY_BIT);
    gl->enable_array(GL_VERTEX_ARRAY);
    gl->enable_array(GL_COLOR_ARRAY);
    (triangles->corners ? gl->enable_array : gl->disable_array)(GL_TEXTURE_COORD_ARRAY);
    gl->set_positions(2, GL_FLOAT, 0, triangles->positions);
    gl->set_colors(4, GL_UNSIGNED_BYTE, 0, triangles->colors);
    gl->set_corners(2, GL_FLOAT, 0, triangles->corners);
    gl->draw_range(GL_TRIANGLES, 0, (GLuint)triangles->vertex_count - 1, triangles->index_count,
                   GL_UNSIGNED_SHORT, triangles->indices);
    gl->pop_arrays();
}
