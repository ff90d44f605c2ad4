package plugin

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// A call is gRPC: a POST over HTTP/2, whose body each way is a frame. A frame is
// a byte that says "not compressed", a length of four bytes, and a message.
const frameHeaderSize = 5

// newTransport reaches the address that a provider listens on, and never a proxy.
func newTransport(network, address string) *http.Transport {
	transport := &http.Transport{
		Protocols: new(http.Protocols),
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}

// call sends one message and returns the one that comes back.
func (p *process) call(ctx context.Context, patience time.Duration, method string, message []byte) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	response, err := p.post(limited, method, message)
	var frame []byte
	if err == nil {
		frame, err = io.ReadAll(response.Body)
		_ = response.Body.Close()
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && limited.Err() != nil:
		return nil, fmt.Errorf("it hung for %v", patience)
	case err != nil:
		return nil, p.whyBroken(err)
	}

	// A failure that comes with no message has its status among the headers.
	header := func(name string) string { return cmp.Or(response.Trailer.Get(name), response.Header.Get(name)) }
	if header("Grpc-Status") != "0" || len(frame) < frameHeaderSize {
		reason, _ := url.PathUnescape(header("Grpc-Message"))
		return nil, fmt.Errorf("it failed (%s)", cmp.Or(reason, response.Status))
	}
	return frame[frameHeaderSize:], nil
}

func (p *process) post(ctx context.Context, method string, message []byte) (*http.Response, error) {
	frame := binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message)))
	frame = append(frame, message...)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/"+method, bytes.NewReader(frame))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/grpc")
	request.Header.Set("Te", "trailers")
	return p.transport.RoundTrip(request)
}

// whyBroken explains a broken connection, which nearly always means that the
// program is about to end.
func (p *process) whyBroken(err error) error {
	select {
	case <-p.exited:
		return p.lastWord.explain(errors.New("it crashed"))
	case <-time.After(2 * time.Second):
		return err
	}
}

// discardOutput reads what the provider prints, until it ends. Once started, a
// provider sends its output through this call, and blocks if nobody takes it.
func (p *process) discardOutput() {
	response, err := p.post(context.Background(), "plugin.GRPCStdio/StreamStdio", nil)
	if err == nil {
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
	}
}
