// Package fn has every built-in function of Terraform and OpenTofu.
//
// A call computes nothing in Go. It returns a value that is written as the call
// in HCL, and that the engine evaluates. Arguments may be values of package tf
// or plain Go values:
//
//	fn.CIDRSubnet(vpc.CIDRBlock, 8, 1) // cidrsubnet(aws_vpc.main.cidr_block, 8, 1)
//
// Most results are typed from the arguments: [Merge], [Concat] and [Try] return
// the type of their first. Where the arguments cannot tell, the caller names
// the type:
//
//	fn.JSONDecode[tf.Map[tf.String]](fn.File("tags.json"))
//
// To expand a list into the last arguments, as in max(list...), pass
// [tf.Spread] of it. The functions of providers are in their bindings.
package fn

import "github.com/tfgo-dev/tfgo/synth/tf"

//go:generate go run ../../internal/language/funcs/gen

// StringList is what a function takes as a list of strings.
type StringList interface {
	tf.List[tf.String] | tf.List[tf.Any] | tf.Any | []string | []tf.String | []any
}

// LookupAs is [Lookup] for an object or an untyped value. The caller names the
// type of the result, T.
func LookupAs[T any, K tf.StringLike](object any, key K, fallback ...any) T {
	return tf.Call[T]("lookup", append([]any{object, key}, fallback...)...)
}

// Convert converts a value to the Terraform type that T stands for.
// Only Terraform has it.
func Convert[T any](value any) T {
	return tf.Call[T]("convert", value, tf.TypeOf[T]())
}
