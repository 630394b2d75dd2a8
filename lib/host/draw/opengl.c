#include "host/draw/opengl.h"

#include <string.h>

/* ISO C has no cast from a data pointer to a function pointer. */
static bool load(void *function, const char *name)
{
    const void *address = SDL_GL_GetProcAddress(name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool vg3_opengl_load(struct opengl *gl, const SDL_RendererInfo *renderer)
{
    /* Without that extension, SDL pads its textures and rescales their coordinates. */
    return strcmp(renderer->name, "opengl") == 0 &&
           SDL_GL_ExtensionSupported("GL_ARB_texture_non_power_of_two") &&
           load(&gl->enable_array, "glEnableClientState") &&
           load(&gl->disable_array, "glDisableClientState") &&
           load(&gl->push_arrays, "glPushClientAttrib") &&
           load(&gl->pop_arrays, "glPopClientAttrib") &&
           load(&gl->set_positions, "glVertexPointer") && load(&gl->set_colors, "glColorPointer") &&
           load(&gl->set_corners, "glTexCoordPointer") && load(&gl->draw, "glDrawRangeElements");
}

void vg3_opengl_draw(const struct opengl *gl, const struct triangles *triangles)
{
    gl->push_arrays(GL_CLIENT_VERTEX_ARRAY_BIT);
    gl->enable_array(GL_VERTEX_ARRAY);
    gl->enable_array(GL_COLOR_ARRAY);
    (triangles->corners ? gl->enable_array : gl->disable_array)(GL_TEXTURE_COORD_ARRAY);
    gl->set_positions(2, GL_FLOAT, 0, triangles->positions);
    gl->set_colors(4, GL_UNSIGNED_BYTE, 0, triangles->colors);
    gl->set_corners(2, GL_FLOAT, 0, triangles->corners);
    gl->draw(GL_TRIANGLES, 0, (GLuint)triangles->vertex_count - 1, triangles->index_count,
             GL_UNSIGNED_SHORT, triangles->indices);
    gl->pop_arrays();
}
