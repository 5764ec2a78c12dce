description: The functions for sharing with OpenGL refuse a context and memory that have nothing to do with it.
buffers:
  x: int[4] = i
cases:
  - name: a buffer from OpenGL
    rule: [clCreateFromGLBuffer, cl_khr_gl_sharing]
    requires: has("cl_khr_gl_sharing")
    call: refused = clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, 1)
    error: [CL_INVALID_CONTEXT, CL_INVALID_GL_OBJECT]
    check: refused == NULL

  - name: the object behind an ordinary buffer
    rule: [clGetGLObjectInfo, cl_khr_gl_sharing]
    requires: has("cl_khr_gl_sharing")
    call: clGetGLObjectInfo(x)
    error: CL_INVALID_GL_OBJECT

  - name: the texture behind an ordinary buffer
    rule: [clGetGLTextureInfo, cl_khr_gl_sharing]
    requires: has("cl_khr_gl_sharing")
    call: clGetGLTextureInfo(x, CL_GL_TEXTURE_TARGET)
    error: CL_INVALID_GL_OBJECT

  - name: handing over an ordinary buffer
    rule: ["clEnqueue${VERB}GLObjects", cl_khr_gl_sharing]
    requires: has("cl_khr_gl_sharing")
    matrix: {VERB: [Acquire, Release]}
    call: clEnqueue${VERB}GLObjects(mem_objects = [x])
    error: [CL_INVALID_CONTEXT, CL_INVALID_GL_OBJECT]

  - name: an event from OpenGL
    rule: [clCreateEventFromGLsyncKHR, cl_khr_gl_event]
    requires: has("cl_khr_gl_event")
    call: refused = clCreateEventFromGLsyncKHR(context, NULL)
    error: [CL_INVALID_CONTEXT, CL_INVALID_GL_OBJECT]
    check: refused == NULL
