// Package providers holds the bundled bindings, one package for each provider.
// In a project, tfgo get adds those of other providers beside them.
package providers

//go:generate go run ../internal/generate/bindgen/bundle
