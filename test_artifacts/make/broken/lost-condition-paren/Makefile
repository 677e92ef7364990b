ifeq ($(OS),Linux
LIBS = -lrt
endif
