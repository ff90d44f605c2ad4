package synth

import (
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// MovedArgs are the arguments of a moved block. Each is a reference, or an
// address as a Go string.
type MovedArgs struct {
	From  any     `tf:"from,required,address"`
	To    any     `tf:"to,required,address"`
	Extra tf.Body `tf:",extra"`
}

// Moved records that a resource or module has a new address, so that the engine
// keeps it instead of destroying it.
func Moved(file *File, args MovedArgs) tf.Any { return plain(file, "moved", &args) }

// ImportArgs are the arguments of an import block.
type ImportArgs struct {
	Provider tf.Provider `tf:"provider,first"`
	To       any         `tf:"to,required,address"` // a reference, or an address as a Go string
	ID       tf.String   `tf:"id"`
	Identity any         `tf:"identity"` // instead of ID; in OpenTofu from 1.12
	Extra    tf.Body     `tf:",extra"`
}

// Import brings an object that exists into the state. tf.ForEach can repeat it.
func Import(file *File, args ImportArgs) tf.Any { return plain(file, "import", &args) }

// RemovedArgs are the arguments of a removed block.
type RemovedArgs struct {
	From         any           `tf:"from,required,address"` // an address as a Go string
	Lifecycle    *Lifecycle    `tf:"lifecycle,block"`       // Destroy: tf.False keeps the object
	Connection   *Connection   `tf:"connection,block"`
	Provisioners []Provisioner `tf:"provisioner,block"`
	Extra        tf.Body       `tf:",extra"`
}

// Removed records that a resource or module is no longer declared.
func Removed(file *File, args RemovedArgs) tf.Any { return plain(file, "removed", &args) }

// CheckArgs are the arguments of a check block.
type CheckArgs struct {
	// Data is a data source that only this check uses. It is written inside the
	// check, where its failure is a warning.
	Data    any         `tf:"data"`
	Asserts []Condition `tf:"assert,block,min=1"`
	Extra   tf.Body     `tf:",extra"`
}

// Check declares assertions that the engine tests after each plan and apply.
func Check(file *File, name string, args CheckArgs) tf.Any {
	check := &expr.Block{Type: "check", Labels: []string{name}, Body: expr.BodyOf(&args)}
	if item := check.Body.Item("data"); item != nil && args.Data != nil {
		if data := item.Value.Block; data != nil && data.Type == "data" && data.Inside == nil && data.Repeat == nil {
			data.Inside = check
			item.Value = nil
			item.Nested = []expr.Nested{{Block: data}}
		} else {
			item.Value = expr.Errorf("it has to be a data source with no count or for_each, that no other check holds; declare one for this check")
		}
	}
	return declare[tf.Any](file, check)
}
