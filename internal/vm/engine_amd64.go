package vm

import (
	"github.com/lungo-vm/lungo/amd64"
	"github.com/lungo-vm/lungo/jit/masm"
)

func (m *machine) newAssembler() masm.Assembler {
	return amd64.New(hostFeatures().UpToAVX(m.Options.UseAVX))
}

func hostFeatures() amd64.Features { return amd64.HostFeatures() }
