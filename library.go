// Package tfgo holds the source of the library, which the tfgo command copies
// into projects so that they build without a published module. Programs import
// package synth and the bindings below package providers, not this one.
package tfgo

import "embed"

// Source is the part of this module from which a project's copy is taken.
//
//go:embed go.mod go.sum LICENSE hclwrite internal providers synth
var Source embed.FS
