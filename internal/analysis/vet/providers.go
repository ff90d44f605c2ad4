package vet

import (
	"context"
	"slices"

	"github.com/tfgo-dev/tfgo/internal/engine/plugin"
)

// Providers keeps providers running from one stack, or one edit, to the next. Its
// zero value is ready for use. It is not safe for concurrent use.
type Providers struct {
	running []runningProvider // the one that was used last comes last
}

type runningProvider struct {
	release string
	*plugin.Provider
}

// mostRunning limits the providers that stay between stacks, since a cloud's
// takes hundreds of megabytes. No more than mostCopies are of one release.
const (
	mostRunning = 12
	mostCopies  = 3
)

// Warm starts, in the background, the providers that are installed in an absolute
// folder. It reports whether there are any.
func (p *Providers) Warm(ctx context.Context, folder string) bool {
	installed, _ := ReadInstalled(folder) // a wrong lock file is reported later
	for _, release := range installed.releases {
		provider := p.anywhere(release, folder)
		go func() { _, _ = provider.Start(ctx) }() // as is a provider that does not start
	}
	return len(installed.releases) > 0
}

// Close ends all the providers.
func (p *Providers) Close() {
	for _, provider := range p.running {
		provider.Close()
	}
	p.running = nil
}

// anywhere returns a provider of a release, which may be running in another folder.
func (p *Providers) anywhere(release Release, folder string) *plugin.Provider {
	if provider := p.take(release, func(dir string) bool { return dir == folder }); provider != nil {
		return provider
	}
	if provider := p.take(release, func(string) bool { return true }); provider != nil {
		return provider
	}
	return p.in(release, folder)
}

// in returns a provider of a release that runs in a folder.
func (p *Providers) in(release Release, folder string) *plugin.Provider {
	provider := p.take(release, func(dir string) bool { return dir == folder })
	if provider == nil {
		provider = &plugin.Provider{Program: release.program, Dir: folder}
		p.running = append(p.running, runningProvider{release.String(), provider})
	}
	return provider
}

// take returns the latest provider of a release whose folder suits, or nil.
func (p *Providers) take(release Release, suits func(dir string) bool) *plugin.Provider {
	wanted := release.String()
	for n, candidate := range slices.Backward(p.running) {
		if candidate.release == wanted && suits(candidate.Dir) {
			p.running = append(slices.Delete(p.running, n, n+1), candidate)
			return candidate.Provider
		}
	}
	return nil
}

// trim ends the providers that have been idle longest, where there are too many.
func (p *Providers) trim() {
	var kept []runningProvider
	copies := map[string]int{}
	for _, provider := range slices.Backward(p.running) {
		copies[provider.release]++
		if len(kept) < mostRunning && copies[provider.release] <= mostCopies {
			kept = append(kept, provider)
		} else {
			provider.Close()
		}
	}
	slices.Reverse(kept)
	p.running = kept
}
