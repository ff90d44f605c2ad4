package expr

import (
	"fmt"
	"unsafe"
)

// unreadable returns the problem with writing a struct, if that would lose a part of it.
func (s *Struct) unreadable(at unsafe.Pointer) *Node {
	if s.flaw != "" {
		return Errorf("%s", s.flaw)
	}
	for _, f := range s.hidden {
		if (len(s.Fields) == 0 || f.named || holdsValues(f.Type)) && !f.value(at).IsZero() {
			return Errorf("the field %s of %s is not exported, so it would be left out; export it, or tag it `tf:\"-\"`", f.GoName, s.Type)
		}
	}
	return nil
}

// unfillable says why a struct cannot stand for a Terraform value, or returns "".
// A field that kept its zero value would leave an argument out.
func (s *Struct) unfillable() string {
	if len(s.hidden) > 0 {
		return fmt.Sprintf("the field %s of %s is not exported, so it cannot hold a part of a Terraform value; export it, or tag it `tf:\"-\"`",
			s.hidden[0].GoName, s.Type)
	}
	return s.flaw
}
