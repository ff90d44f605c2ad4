package plugin

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// A protocol holds all the methods that tfgo can call. Their messages are the
// same in both versions, but for the nested attributes of version 6.
type protocol struct {
	version  int
	schema   string
	validate map[string]string // by kind of block
}

var protocols = map[string]protocol{
	"5": {
		version: 5,
		schema:  "tfplugin5.Provider/GetSchema",
		validate: map[string]string{
			schema.Resource:  "tfplugin5.Provider/ValidateResourceTypeConfig",
			schema.Data:      "tfplugin5.Provider/ValidateDataSourceConfig",
			schema.Ephemeral: "tfplugin5.Provider/ValidateEphemeralResourceConfig",
		},
	},
	"6": {
		version: 6,
		schema:  "tfplugin6.Provider/GetProviderSchema",
		validate: map[string]string{
			schema.Resource:  "tfplugin6.Provider/ValidateResourceConfig",
			schema.Data:      "tfplugin6.Provider/ValidateDataResourceConfig",
			schema.Ephemeral: "tfplugin6.Provider/ValidateEphemeralResourceConfig",
		},
	},
}

// The numbers of the fields of a call to validate.
const (
	validateRequestType         = 1
	validateRequestConfig       = 2
	validateRequestCapabilities = 3
	validateResponseDiagnostics = 1

	configMsgpack         = 1
	capabilitiesWriteOnly = 2
)

func validateRequest(block *Block, arguments []byte) []byte {
	request := appendField(nil, validateRequestType, []byte(block.Type))
	request = appendField(request, validateRequestConfig, appendField(nil, configMsgpack, arguments))
	if block.Kind == schema.Resource {
		// A provider refuses write-only arguments unless its client says that it knows them.
		capabilities := protowire.AppendTag(nil, capabilitiesWriteOnly, protowire.VarintType)
		capabilities = protowire.AppendVarint(capabilities, 1)
		request = appendField(request, validateRequestCapabilities, capabilities)
	}
	return request
}

func appendField(message []byte, number protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), content)
}

// A wireValue is one field of a message. Its number says which form to expect.
type wireValue struct {
	bytes   []byte // a string or another message
	integer int    // a number, a flag or a member of an enumeration
}

// fields yields the fields of a protocol buffer by number, up to any damage.
func fields(message []byte) iter.Seq2[protowire.Number, wireValue] {
	return func(yield func(protowire.Number, wireValue) bool) {
		for rest := message; len(rest) > 0; {
			number, form, size := protowire.ConsumeField(rest)
			if size < 0 {
				return
			}
			_, _, tagSize := protowire.ConsumeTag(rest)
			var value wireValue
			switch form {
			case protowire.BytesType:
				value.bytes, _ = protowire.ConsumeBytes(rest[tagSize:])
			case protowire.VarintType:
				integer, _ := protowire.ConsumeVarint(rest[tagSize:])
				value.integer = int(integer)
			}
			if !yield(number, value) {
				return
			}
			rest = rest[size:]
		}
	}
}

// field returns the field with a number, or the zero value.
func field(message []byte, wanted protowire.Number) wireValue {
	for number, value := range fields(message) {
		if number == wanted {
			return value
		}
	}
	return wireValue{}
}
