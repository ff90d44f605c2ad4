package driver

import (
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func FuzzMadeToDestroy(f *testing.F) {
	version := protowire.AppendVarint(protowire.AppendTag(nil, 1, protowire.VarintType), 3)
	f.Add(version)
	f.Add(protowire.AppendVarint(protowire.AppendTag(version, 17, protowire.VarintType), 1))
	f.Add([]byte(`{"encrypted_data": ""}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		if destroys, ok := madeToDestroy(message); destroys && !ok {
			t.Error("an unreadable plan is said to destroy")
		}
	})
}
