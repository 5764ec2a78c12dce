#include "widths.h"

// Where a work-item has its second results put: one member for each width.
#define SLOTS(S) struct { S of1; WIDE(S, 2) of2; WIDE(S, 3) of3; WIDE(S, 4) of4; WIDE(S, 8) of8; WIDE(S, 16) of16; }

// Each defines `slots` in its address space. A work-group is one work-item.
#define IN_private private Slots own, *slots = &own;
#define IN_local local Slots own; local Slots *slots = &own;
#define IN_global global Slots *slots = (global Slots *)room + get_global_id(0);
#define IN_generic \
  private Slots own; \
  local Slots shared; \
  Slots *slots = &own; \
  if (get_global_id(0) % 3 == 1) slots = &shared; \
  if (get_global_id(0) % 3 == 2) slots = (global Slots *)room + get_global_id(0);

#define WITH_ONE(N, F) F(GET(N, a), &slots->of##N)
#define WITH_TWO(N, F) F(GET(N, a), GET(N, b), &slots->of##N)
#define BOTH_RESULTS(N, to, FORM, F) slots->of##N = 123; PUT(N, out, FORM(N, F)); PUT(N, to, slots->of##N)

#define TWO_RESULTS(F, S, FORM) \
  WIDE_KERNEL test_##F(global T *out, global S *second, global const T *a, global const T *b, global void *room) { \
    typedef SLOTS(S) Slots; \
    SPACE \
    FOR_WIDTHS(BOTH_RESULTS, second, FORM, F) \
  }

TWO_RESULTS(fract, T, WITH_ONE)
TWO_RESULTS(modf, T, WITH_ONE)
TWO_RESULTS(sincos, T, WITH_ONE)
TWO_RESULTS(frexp, int, WITH_ONE)
TWO_RESULTS(lgamma_r, int, WITH_ONE)
TWO_RESULTS(remquo, int, WITH_TWO)
