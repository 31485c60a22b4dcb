package vm

import (
	"github.com/lungo-vm/lungo/arm64"
	"github.com/lungo-vm/lungo/jit/masm"
)

func (*machine) newAssembler() masm.Assembler { return arm64.New(arm64.HostFeatures()) }
