/* A short cut for SDL's renderers on OpenGL and OpenGL ES, which is also the browser's. SDL checks
 * each vertex of a batch, and copies it once for each triangle, which takes longer than all else in
 * a frame. OpenGL can read the arrays as they are. */
#ifndef VG3_HOST_OPENGL_H
#define VG3_HOST_OPENGL_H

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdbool.h>

typedef void APIENTRY gl_array_function(GLint size, GLenum type, GLsizei stride, const void *items);
typedef void APIENTRY gl_state_function(GLenum which);

/* The numbers that SDL's shaders for OpenGL ES give their attributes, and then the indices. */
enum gl_array { POSITION_ARRAY, COLOR_ARRAY, CORNER_ARRAY, INDEX_ARRAY, ARRAY_COUNT };

struct opengl {
    bool is_es;
    void(APIENTRY *draw)(GLenum mode, GLsizei count, GLenum type, const void *indices);
    PFNGLDRAWRANGEELEMENTSPROC draw_range;
    gl_state_function *enable_array, *disable_array, *push_arrays;
    void(APIENTRY *pop_arrays)(void);
    gl_array_function *set_positions, *set_colors, *set_corners;

    /* A browser reads vertices only from buffers. */
    GLuint buffers[ARRAY_COUNT];
    PFNGLBINDBUFFERPROC bind_buffer;
    PFNGLBUFFERDATAPROC fill_buffer;
    PFNGLVERTEXATTRIBPOINTERPROC set_attribute;
};

/* Returns false unless a renderer, which was made last, draws with OpenGL. The indices of all
 * triangles must be the first of these. */
bool vg3_opengl_load(struct opengl *gl, const SDL_RendererInfo *renderer, const uint16_t *indices,
                     int index_count);

/* The format that a renderer's target textures must have. On OpenGL ES, SDL would swap red and blue
 * in each vertex for the usual one. */
static inline Uint32 target_format(const struct opengl *gl)
{
    return gl->is_es ? SDL_PIXELFORMAT_BGR888 : SDL_PIXELFORMAT_RGB888;
}

/* Triangles, as for SDL_RenderGeometryRaw. */
struct triangles {
    const float *positions;
    const SDL_Color *colors;
    const float *corners; /* in the texture; NULL without one */
    const uint16_t *indices;
    int vertex_count, index_count;
};

/* Draws with the target, texture, shader and blend mode of SDL's last drawing, so that must just
 * have been flushed. It leaves alone all state that SDL does not set for each drawing. */
void vg3_opengl_draw(const struct opengl *gl, const struct triangles *triangles);

#endif
