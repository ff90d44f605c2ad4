package bindgen

import "github.com/tfgo-dev/tfgo/internal/language/schema"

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
