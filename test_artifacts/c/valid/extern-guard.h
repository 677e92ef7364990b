#ifdef __cplusplus
extern "C" {
#endif
int area(int w, int h);
#ifdef __cplusplus
}
#endif
