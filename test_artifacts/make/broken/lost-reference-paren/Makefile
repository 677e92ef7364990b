CC := cc
SOURCES := $(wildcard src/*.c)
OBJECTS := $(patsubst src/%.c,build/%.o,$(SOURCES)

all: $(OBJECTS)
	@echo "built $(words $(OBJECTS)) files"

build/%.o: src/%.c
	$(CC) -c $< -o $@
