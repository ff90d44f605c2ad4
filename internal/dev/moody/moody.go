// Package moody is a provider for tests that misbehaves on request, as no real
// one reliably does. It has one resource, moody_thing, with one argument, mood:
//
//	crash    it panics
//	hang     it never answers
//	env      it objects with its whole environment
//	dir      it objects unless its working directory has a file named "present"
//
// Any call but those for its schema and to validate makes it panic.
package moody

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// Program is the name under which an engine would install the provider.
const Program = "terraform-provider-moody"

// Main runs the provider. Like a real one, it ignores Ctrl-C and never ends.
func Main() {
	signal.Ignore(os.Interrupt)
	socket := filepath.Join(os.TempDir(), "socket")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("1|6|unix|%s|grpc|\n", socket)
	server := &http.Server{Handler: http.HandlerFunc(serve), Protocols: new(http.Protocols)}
	server.Protocols.SetUnencryptedHTTP2(true)
	log.Fatal(server.Serve(listener))
}

func serve(w http.ResponseWriter, r *http.Request) {
	request, _ := io.ReadAll(r.Body)
	var response []byte
	switch r.URL.Path {
	case "/plugin.GRPCStdio/StreamStdio":
	case "/tfplugin6.Provider/GetProviderSchema":
		optional := number(5, 1)
		mood := nested(2, text(1, "mood"), text(2, `"string"`), optional)
		response = nested(2, text(1, "moody_thing"), nested(2, nested(2, mood)))
	case "/tfplugin6.Provider/ValidateResourceConfig":
		if objection := validate(request); objection != "" {
			const isError = 1
			response = nested(1, number(1, isError), text(2, objection))
		}
	default:
		crash("an unexpected call of " + r.URL.Path)
	}
	w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
	_, _ = w.Write(append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(response))), response...))
}

func validate(request []byte) (objection string) {
	has := func(mood string) bool { return bytes.Contains(request, []byte(mood)) }
	switch {
	case has("crash"):
		crash("in a bad mood")
	case has("hang"):
		time.Sleep(time.Hour)
	case has("env"):
		return strings.Join(os.Environ(), " ")
	case has("dir"):
		if _, err := os.Stat("present"); err != nil {
			return "the file is absent"
		}
	}
	return ""
}

// crash panics where the HTTP server cannot recover.
func crash(reason string) {
	go panic(reason)
	select {}
}

func nested(field protowire.Number, parts ...[]byte) []byte {
	return text(field, string(bytes.Join(parts, nil)))
}

func text(field protowire.Number, value string) []byte {
	return protowire.AppendString(protowire.AppendTag(nil, field, protowire.BytesType), value)
}

func number(field protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), value)
}
