package sample.shop;

import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

@RestControllerAdvice
class RefusalAdvice {
    @ExceptionHandler
    ResponseEntity<Map<String, String>> explain(Refusal refusal) {
        return ResponseEntity.status(refusal.status()).body(Map.of("error", refusal.getMessage()));
    }
}
