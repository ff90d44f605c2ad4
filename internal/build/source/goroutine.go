package source

import (
	"bytes"
	"runtime"
)

// Goroutine returns a name that only the calling goroutine has. It takes some
// microseconds, so the usual path of a program does without it.
func Goroutine() string {
	var buffer [32]byte
	trace := buffer[:runtime.Stack(buffer[:], false)] // "goroutine 7 [running]:"
	name, _, _ := bytes.Cut(trace, []byte(" ["))
	return string(name)
}
