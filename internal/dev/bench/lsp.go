package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
)

// An lspClient speaks enough of the Language Server Protocol to ask for a completion.
type lspClient struct {
	to     io.Writer
	from   *bufio.Reader
	lastID int
}

type object = map[string]any

// notify sends a message that has no answer.
func (c *lspClient) notify(method string, params object) error {
	return c.send(object{"method": method, "params": params})
}

// call sends a request and returns its result, passing over other messages.
func (c *lspClient) call(method string, params object) (json.RawMessage, error) {
	c.lastID++
	if err := c.send(object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return nil, err
	}
	for {
		var message struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
		}
		if err := c.receive(&message); err != nil {
			return nil, fmt.Errorf("%s: %w", method, err)
		}
		if message.Method != "" || message.ID != c.lastID {
			continue
		}
		if message.Error != nil {
			return nil, fmt.Errorf("%s: %s", method, message.Error)
		}
		return message.Result, nil
	}
}

func (c *lspClient) send(message object) error {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.to, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

func (c *lspClient) receive(message any) error {
	head, err := textproto.NewReader(c.from).ReadMIMEHeader()
	if err != nil {
		return err
	}
	length, err := strconv.ParseUint(head.Get("Content-Length"), 10, 31)
	if err != nil {
		return err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(c.from, body); err != nil {
		return err
	}
	return json.Unmarshal(body, message)
}
