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
	const percent = 2400 // of the smallest heap that Go collects, which is 4 MiB
	var stats debug.GCStats
	debug.ReadGCStats(&stats)
	if stats.NumGC > 0 || os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(percent)
	// The first collection frees this pointer, and so ends the delay.
	runtime.AddCleanup(new(*int), func(usual int) {
		if chosenSince := debug.SetGCPercent(usual); chosenSince != percent {
			debug.SetGCPercent(chosenSince)
		}
	}, usual)
})
