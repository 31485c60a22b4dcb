package vm

import (
	"github.com/lungo-vm/lungo/amd64"
	"github.com/lungo-vm/lungo/jit/masm"
)

func (m *machine) newAssembler() masm.Assembler {
	return amd64.New(amd64.HostFeatures().UpToAVX(m.Options.UseAVX))
}
