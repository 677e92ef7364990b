#define OBJECT(name) \
    name { \
        void *isa;
#define END_LOOP } while (0); }

typedef struct OBJECT(shape) int sides;
} shape;

void spin(void) {
    { do {
    END_LOOP
}
