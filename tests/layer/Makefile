OUT ?= ../../target/layer
CFLAGS ?= -O1
STRICT = -std=gnu11 -Wall -Wextra -Werror -fPIC -pthread
SOURCES = $(wildcard *.c)

.PHONY: all list
all: $(OUT)/libclt_faults.so

list: $(OUT)/list
	@$< | sort

$(OUT)/libclt_faults.so: $(SOURCES) layer.h
	@mkdir -p $(OUT)
	$(CC) $(STRICT) $(CFLAGS) -shared $(filter-out list.c,$(SOURCES)) -o $@

$(OUT)/list: $(SOURCES) layer.h
	@mkdir -p $(OUT)
	@$(CC) $(STRICT) $(CFLAGS) $(SOURCES) -o $@
