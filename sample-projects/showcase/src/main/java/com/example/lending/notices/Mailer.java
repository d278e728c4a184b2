package com.example.lending.notices;

public interface Mailer {
    void send(String recipient, String message);
}
