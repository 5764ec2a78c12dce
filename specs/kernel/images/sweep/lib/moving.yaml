library: true
description: Reads, writes and copies a box of pixels with each command that the host has for it.
import: regions.yaml
let:
  # A driver may turn the lowest value of a signed normalized channel into the next, since both stand for -1.
  OLD: PIXEL[195] = if(C == float && not IS_REAL, max(PIXELS[i], -T.max), PIXELS[i])
images:
  picture: PIXEL${DIMENSIONS} = OLD[NTH] with ORDER, TYPE, KIND
  other: PIXEL${DIMENSIONS} = OLD[194 - NTH] with ORDER, TYPE, KIND
host:
  got: PIXEL[AREA + 1]
  fresh: PIXEL[AREA] = OLD[100 + i]
buffers:
  between: PIXEL[AREA + 1] = 0
procedures:
  move_box():
    - call: clEnqueueReadImage(queue, picture, origin = ORIGIN, region = REGION, ptr = got)
      expect:
        got: if(i < AREA, OLD[in_image(i)], poison)
    - call: clEnqueueWriteImage(queue, picture, origin = ORIGIN, region = REGION, ptr = fresh)
      expect:
        picture: if(is_in_box(NTH), fresh[in_box(NTH)], OLD[NTH])
    - call: clEnqueueCopyImageToBuffer(queue, other, between, ORIGIN, REGION, sizeof(PIXEL))
      expect:
        between: if(i == 0, 0, OLD[194 - in_image(i - 1)])
    - call: clEnqueueCopyBufferToImage(queue, between, picture, sizeof(PIXEL), ORIGIN, REGION)
      expect:
        picture: if(is_in_box(NTH), OLD[194 - NTH], OLD[NTH])
    - call: clEnqueueCopyImage(queue, picture, other, [0, 0, 0], ORIGIN, [3, REGION[1], REGION[2]])
      expect:
        other: if(is_in_box(NTH) && NTH % 13 < 6, OLD[NTH - FIRST], OLD[194 - NTH])
