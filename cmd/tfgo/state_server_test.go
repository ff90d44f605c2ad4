package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"
)

// cmdStateServer starts a server for the http backend, and puts its URL in $STATES.
func cmdStateServer(ts *testscript.TestScript, _ bool, _ []string) {
	var states sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			state, _ := io.ReadAll(r.Body)
			states.Store(r.URL.Path, state)
		} else if state, found := states.Load(r.URL.Path); found {
			_, _ = w.Write(state.([]byte))
		} else {
			http.NotFound(w, r)
		}
	}))
	ts.Defer(server.Close)
	ts.Setenv("STATES", server.URL)
}
