#ifdef __ASSEMBLY__
.macro SAVE reg
	; 1) this doesn't touch the flags
	st.a \reg, [sp, -4]	@ it's pre-decremented
.endm
#endif
