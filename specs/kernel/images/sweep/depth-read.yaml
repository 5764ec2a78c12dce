description: A depth image or array gives one number through every sampler and through none, and its border is 0.
import: [lib/shapes.yaml, lib/reading.yaml, lib/depth.yaml]
rule: [cl_khr_depth_images, c:image-addressing-and-filtering]
where: (KIND == CL_MEM_OBJECT_IMAGE2D || KIND == CL_MEM_OBJECT_IMAGE2D_ARRAY) && HAS_ONE_MODE
images:
  picture: T${DIMENSIONS} = PIXELS[NTH] with CL_MEM_READ_ONLY, ORDER, TYPE, KIND
do: read_all(picture, picture)
