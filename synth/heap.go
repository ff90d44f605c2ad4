package synth

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// delayFirstCollection lets the heap grow to some 100 MiB before Go first collects
// garbage. A program keeps nearly all that it declares, and ends once that is written.
var delayFirstCollection = sync.OnceFunc(func() {
	var stats debug.GCStats
	debug.ReadGCStats(&stats)
	if stats.NumGC == 0 && os.Getenv("GOGC") == "" {
		growUntilCollection(2400) // Go's first goal for the heap is 4 MiB at 100 percent
	}
})

// growUntilCollection sets the collector's percentage until its next collection.
func growUntilCollection(percent int) {
	usual := debug.SetGCPercent(percent)
	restore := func(usual int) {
		if chosenSince := debug.SetGCPercent(usual); chosenSince != percent {
			debug.SetGCPercent(chosenSince)
		}
	}
	runtime.AddCleanup(new(*int), restore, usual) // nothing refers to this pointer
}
