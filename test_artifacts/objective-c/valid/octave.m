# 1) it's Octave
printf("\"(%d", x');
