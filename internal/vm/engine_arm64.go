package vm

import (
	"github.com/lungo-vm/lungo/arm64"
	"github.com/lungo-vm/lungo/jit/masm"
)

func (*machine) newAssembler() masm.Assembler { return arm64.New(hostFeatures()) }

func hostFeatures() arm64.Features { return arm64.HostFeatures() }
