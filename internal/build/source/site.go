// Package source reads layout from the Go code that declared a block: order,
// line breaks, comments and names. Nothing here decides meaning, so every
// failure to find or understand the source just means "no layout".
package source

import (
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/tfgo-dev/tfgo/internal/model/problem"
)

const module = "github.com/tfgo-dev/tfgo/"

// A Site is a place from which a user's code called the library.
type Site struct {
	problem.Position
	Package string // import path
	Callee  string // the library's function, without its package

	// Callers has the calls in the program that led here, innermost first, as
	// when a component declares the block.
	Callers []problem.Position

	// Initializer is the package-level declaration that led here, if one did.
	Initializer *Initializer
	// Closures counts the closures of tf.Count, tf.For and the like around the call.
	Closures int
	// Background is set in a goroutine other than the main one or a test's.
	Background bool
}

// An Initializer is the position of a package-level declaration.
type Initializer struct {
	Package, File string
	Line          int
}

// sites maps the bytes of a call stack to its Site.
var sites = struct {
	sync.Mutex
	byStack map[string]*Site
}{byStack: map[string]*Site{}}

// Caller returns the site of the user's call that is under way.
func Caller() *Site {
	var buffer [32]uintptr
	stack := buffer[:runtime.Callers(2, buffer[:])]
	for size := len(buffer); len(stack) == size; {
		size *= 4
		stack = make([]uintptr, size)
		stack = stack[:runtime.Callers(2, stack)]
	}
	key := unsafe.Slice((*byte)(unsafe.Pointer(&stack[0])), len(stack)*int(unsafe.Sizeof(stack[0])))

	sites.Lock()
	defer sites.Unlock()
	site := sites.byStack[string(key)]
	if site == nil {
		site = newSite(append([]uintptr(nil), stack...))
		sites.byStack[string(key)] = site
	}
	return site
}

// maxCallers keeps a message short when a component recurses.
const maxCallers = 5

func newSite(stack []uintptr) *Site {
	site := &Site{Background: true}
	calledUser := false
	for _, frame := range writtenFrames(stack) {
		pkg, name := splitFunction(frame.Function)
		library := isLibrary(pkg, frame.File)
		switch {
		case site.File == "" && (library || name == "Call" && site.Callee == "Call"):
			site.Callee = name // the Call function of a module only passes the call on
		case site.File == "" && formatsValues(pkg):
		case site.File == "" && strings.HasSuffix(site.Callee, "MarshalText") && strings.Contains(frame.File, "@v"):
			// An encoder from another module stands between the user's code and the value.
		case site.File == "":
			site.Position = problem.Position{File: frame.File, Line: frame.Line}
			site.Package = pkg
		case calledUser && library && pkg == module+"synth/tf":
			site.Closures++
		case calledUser && !library && !isStandard(pkg) && len(site.Callers) < maxCallers:
			site.Callers = append(site.Callers, problem.Position{File: frame.File, Line: frame.Line})
		}
		if name == "init" && !library {
			site.Initializer = &Initializer{Package: pkg, File: frame.File, Line: frame.Line}
		}
		if frame.Function == "runtime.main" || frame.Function == "testing.tRunner" {
			site.Background = false
		}
		calledUser = !library
	}
	return site
}

// writtenFrames returns the frames of a stack as they would be if the tfgo command
// had not moved parts of a very large package into functions of their own.
func writtenFrames(stack []uintptr) []runtime.Frame {
	const bind = module + "synth/bind."
	var written []runtime.Frame
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch strings.TrimSuffix(frame.Function, "[...]") {
		case bind + "Initial":
			// The frames further out are known, and the line of a large init is slow to find.
			value := &written[len(written)-1]
			pkg, _ := splitFunction(value.Function)
			value.Function = pkg + ".init"
			return append(written, runtime.Frame{Function: "runtime.main"})
		case bind + "SliceParts", bind + "MapParts":
			_, more = frames.Next() // the part stands for the function that it was taken from
		default:
			written = append(written, frame)
		}
	}
	return written
}

// splitFunction splits a name such as a/b.F[...] into a/b and F.
func splitFunction(function string) (pkg, name string) {
	function = strings.ReplaceAll(function, "[...]", "")
	slash := strings.LastIndexByte(function, '/') + 1
	last, name, _ := strings.Cut(function[slash:], ".")
	return function[:slash] + strings.ReplaceAll(last, "%2e", "."), name
}

func isLibrary(pkg, file string) bool {
	inside, ok := strings.CutPrefix(pkg, module)
	top, _, _ := strings.Cut(inside, "/")
	return ok && !strings.HasSuffix(file, "_test.go") &&
		(top == "synth" || top == "internal" || top == "providers" || top == "modules")
}

// mainModule is the path of the program's own module, which need have no dot in it.
var mainModule = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Path
	}
	return ""
})

// isStandard reports whether a package is one of Go's own.
func isStandard(pkg string) bool {
	top, _, _ := strings.Cut(strings.TrimSuffix(pkg, "_test"), "/")
	ownTop, _, _ := strings.Cut(mainModule(), "/")
	return !strings.Contains(top, ".") && top != "main" && top != ownTop
}

// formatsValues reports whether a standard package may stand between a user's
// code and a value that it prints.
func formatsValues(pkg string) bool {
	top, _, _ := strings.Cut(pkg, "/")
	return slices.Contains([]string{"fmt", "log", "encoding", "text", "html", "reflect", "testing"}, top)
}
