#include "textflag.h"

// func Stores()
TEXT ·Stores(SB), NOSPLIT|NOFRAME, $0-0
	DMB $0xa // ISHST
	RET

// func All()
TEXT ·All(SB), NOSPLIT|NOFRAME, $0-0
	DMB $0xb // ISH
	RET
