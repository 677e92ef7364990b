#if 0
1) this doesn't work yet {
#endif
#ifdef OLD_TARGET
#error can't build here (see notes
#endif
int value = 1;
