package fetch_test

import (
	"context"
	"encoding/binary"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

// environmentProxy is the one that the environment names while the tests run.
var environmentProxy = new(proxy)

// TestMain keeps the tests on this machine: names are answered in memory, and the environment's proxy is on loopback.
func TestMain(m *testing.M) {
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		go answerQuery(theirs)
		return ours, nil
	}}
	server := httptest.NewServer(environmentProxy)
	defer server.Close()
	for name, value := range map[string]string{"HTTP_PROXY": server.URL, "HTTPS_PROXY": server.URL, "NO_PROXY": "", "REQUEST_METHOD": ""} {
		if os.Setenv(name, value) != nil || os.Setenv(strings.ToLower(name), value) != nil {
			log.Panic("cannot set ", name)
		}
	}
	m.Run()
}

var addressBook = map[string][][4]byte{
	"local.example.":   {{127, 0, 0, 1}},
	"allowed.example.": {{127, 0, 0, 2}},
	"private.example.": {{127, 0, 0, 3}},
	"mixed.example.":   {{127, 0, 0, 2}, {127, 0, 0, 3}},
}

func answerQuery(conn net.Conn) {
	defer conn.Close()
	var size uint16
	if binary.Read(conn, binary.BigEndian, &size) != nil {
		return
	}
	var message dnsmessage.Message
	if query, err := io.ReadAll(io.LimitReader(conn, int64(size))); err != nil || message.Unpack(query) != nil {
		return
	}
	question := message.Questions[0]
	addresses, known := addressBook[question.Name.String()]
	if message.Response, message.Authoritative = true, true; !known {
		message.RCode = dnsmessage.RCodeNameError
	}
	for _, address := range addresses {
		if question.Type == dnsmessage.TypeA {
			header := dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class}
			message.Answers = append(message.Answers, dnsmessage.Resource{Header: header, Body: &dnsmessage.AResource{A: address}})
		}
	}
	if answer, err := message.Pack(); err == nil {
		_, _ = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(answer))), answer...))
	}
}
