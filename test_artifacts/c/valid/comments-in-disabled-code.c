#if (0)
it's prose ( with "/*" in it
/*
#endif
*/
[
#endif
int kept;
