/* A short cut for SDL's OpenGL renderer. SDL checks each vertex of a batch, and copies it once for
 * each triangle, which takes longer than all else in a frame. OpenGL can read the arrays as they
 * are. */
#ifndef VG3_HOST_OPENGL_H
#define VG3_HOST_OPENGL_H

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdbool.h>

typedef void APIENTRY gl_array_function(GLint size, GLenum type, GLsizei stride, const void *items);
typedef void APIENTRY gl_state_function(GLenum which);

struct opengl {
    gl_state_function *enable_array, *disable_array, *push_arrays;
    void(APIENTRY *pop_arrays)(void);
    gl_array_function *set_positions, *set_colors, *set_corners;
    PFNGLDRAWRANGEELEMENTSPROC draw;
};

/* Returns false unless a renderer, which was made last, draws with OpenGL. */
bool vg3_opengl_load(struct opengl *gl, const SDL_RendererInfo *renderer);

/* Triangles, as for SDL_RenderGeometryRaw. */
struct triangles {
    const float *positions;
    const SDL_Color *colors;
    const float *corners; /* in the texture; NULL without one */
    const uint16_t *indices;
    int vertex_count, index_count;
};

/* Draws with the target, texture, shader and blend mode of SDL's last drawing, so that must just
 * have been flushed. It leaves OpenGL's state as it was. */
void vg3_opengl_draw(const struct opengl *gl, const struct triangles *triangles);

#endif
