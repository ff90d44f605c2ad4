package synth

import (
	"github.com/tfgo-dev/tfgo/internal/build/expr"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

// ResourceArgs are the arguments of a block that has no bindings. The Args
// struct of every binding has these fields too, with Extra in place of Args.
type ResourceArgs struct {
	Provider     tf.Provider   `tf:"provider,first"`
	Args         tf.Body       `tf:",extra"`
	DependsOn    []any         `tf:"depends_on,last"`
	Lifecycle    *Lifecycle    `tf:"lifecycle,block,last"`
	Connection   *Connection   `tf:"connection,block"`
	Provisioners []Provisioner `tf:"provisioner,block"`
}

// Resource declares a resource that has no bindings. tf.Get reads its attributes.
func Resource(file *File, resourceType, name string, args ResourceArgs) tf.Any {
	return plain(file, "resource", &args, resourceType, name)
}

// Data declares a data source that has no bindings.
func Data(file *File, dataType, name string, args ResourceArgs) tf.Any {
	return plain(file, "data", &args, dataType, name)
}

// Ephemeral declares an ephemeral resource that has no bindings.
func Ephemeral(file *File, resourceType, name string, args ResourceArgs) tf.Any {
	return plain(file, "ephemeral", &args, resourceType, name)
}

// Action declares an action that has no bindings. Only Terraform has actions.
func Action(file *File, actionType, name string, args ResourceArgs) tf.Any {
	return plain(file, "action", &args, actionType, name)
}

// ProviderArgs are the arguments of a provider that has no bindings.
type ProviderArgs struct {
	Alias string  `tf:"alias,first"`
	Args  tf.Body `tf:",extra"`
}

// Provider configures a provider that has no bindings, or that has another local
// name than its bindings.
func Provider(file *File, name string, args ProviderArgs) tf.Provider {
	return declare[tf.Provider](file, expr.NewProvider(name, &args))
}

// Block declares a top-level block of a type that tfgo does not know.
func Block(file *File, blockType string, labels []string, body tf.Body) tf.Any {
	return plain(file, blockType, body, labels...)
}

// Lifecycle is the lifecycle block of a resource, a data source or a module.
type Lifecycle struct {
	CreateBeforeDestroy tf.Bool `tf:"create_before_destroy"`
	PreventDestroy      tf.Bool `tf:"prevent_destroy"`
	Enabled             tf.Bool `tf:"enabled"` // OpenTofu only
	Destroy             tf.Bool `tf:"destroy"` // false forgets the object; outside a removed block, from Terraform 1.16 and OpenTofu 1.12

	// IgnoreChanges is All, or attributes of tf.Self, such as tf.Self[*aws.Instance]().AMI.
	IgnoreChanges []any `tf:"ignore_changes"`
	// ReplaceTriggeredBy lists other resources, or attributes of them.
	ReplaceTriggeredBy []any `tf:"replace_triggered_by"`

	Preconditions  []Condition     `tf:"precondition,block"`
	Postconditions []Condition     `tf:"postcondition,block"` // tf.Self is the resource
	ActionTriggers []ActionTrigger `tf:"action_trigger,block"`
	Extra          tf.Body         `tf:",extra"`
}

// All is the value of IgnoreChanges that ignores every attribute.
var All = []any{tf.Keyword("all")}

// An ActionTrigger runs actions when a resource changes. Only Terraform has it.
type ActionTrigger struct {
	Events    []tf.Keyword `tf:"events,required"`
	Actions   []any        `tf:"actions,required"`
	Condition tf.Bool      `tf:"condition"`
	OnFailure tf.Keyword   `tf:"on_failure"` // Halt, Taint or Continue; from Terraform 1.16
	Extra     tf.Body      `tf:",extra"`
}

// The events of an ActionTrigger.
const (
	BeforeCreate tf.Keyword = "before_create"
	AfterCreate  tf.Keyword = "after_create"
	BeforeUpdate tf.Keyword = "before_update"
	AfterUpdate  tf.Keyword = "after_update"

	// From Terraform 1.16.
	BeforeDestroy tf.Keyword = "before_destroy"
	AfterDestroy  tf.Keyword = "after_destroy"
)

// What an ActionTrigger does when an action fails, besides Continue.
const (
	Halt  tf.Keyword = "halt"
	Taint tf.Keyword = "taint"
)
