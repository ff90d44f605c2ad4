package bindgen

import (
	"slices"

	"github.com/tfgo-dev/tfgo/internal/language/schema"
)

// A fixedField is a field that comes from the language, not from the schema.
type fixedField struct {
	goName, goType, tag string
}

var (
	providerField     = fixedField{"Provider", "tf.Provider", "provider,first"}
	aliasField        = fixedField{"Alias", "string", "alias,first"}
	dependsOnField    = fixedField{"DependsOn", "[]any", "depends_on,last"}
	lifecycleField    = fixedField{"Lifecycle", "*synth.Lifecycle", "lifecycle,block,last"}
	connectionField   = fixedField{"Connection", "*synth.Connection", "connection,block"}
	provisionersField = fixedField{"Provisioners", "[]synth.Provisioner", "provisioner,block"}
	extraField        = fixedField{"Extra", "tf.Body", ",extra"}
)

// The fixed fields of each struct of arguments.
var (
	configFields = []fixedField{aliasField, extraField}
	nestedFields = []fixedField{extraField}
	blockFields  = map[string][]fixedField{
		schema.Resource:  {providerField, dependsOnField, lifecycleField, connectionField, provisionersField, extraField},
		schema.Data:      {providerField, dependsOnField, lifecycleField, extraField},
		schema.Ephemeral: {providerField, dependsOnField, lifecycleField, extraField},
		schema.Action:    {providerField, extraField},
	}
)

// fieldsOfBlock returns the fixed fields of a block's arguments. The tag of the
// last names the type, as in "resource=aws_vpc", by which a rule finds its blocks in HCL.
func fieldsOfBlock(block schema.Block) []fixedField {
	fields := slices.Clone(blockFields[block.Kind])
	fields[len(fields)-1].tag += "," + block.Kind + "=" + block.Type
	return fields
}
