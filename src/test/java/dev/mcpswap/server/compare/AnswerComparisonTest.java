package dev.mcpswap.server.compare;

import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerComparisonTest {
  /** Each line is the two runs of the baseline, the candidate, and the paths that differ. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'id':1,'n':1} | {'id':2,'n':1} | {'id':3,'n':1} | ``
          {'id':1,'n':1} | {'id':2,'n':1} | {'id':3,'n':2} | n
          {'id':1} | {'id':2} | {'id':'3'} | id
          {'id':1} | {'id':2} | {} | id
          {'n':1} | {'n':1} | {'n':1.0,'m':2} | m
          {'k1':1,'n':1} | {'k2':1,'n':1} | {'k3':1,'n':1} | ``
          {'t':'at 10:00:01.5 ok'} | {'t':'at 10:00:02.5 ok'} | {'t':'at 10:00:01.9 ok'} | ``
          {'t':'at 10:00:01.5 ok'} | {'t':'at 10:00:02.5 ok'} | {'t':'at 10:00:01.9 bad'} | t
          {'t':'up 1 s now'} | {'t':'up 2 m 3 s now'} | {'t':'up 59 s now'} | ``
          {'t':'up 1 s now'} | {'t':'up 2 m 3 s now'} | {'t':'up 59 s then'} | t
          {'l':[1,2,3]} | {'l':[3,1,2]} | {'l':[2,3,1]} | ``
          {'l':[1,2,3]} | {'l':[1,2,3]} | {'l':[2,3,1]} | l[0] l[2]
          {'l':[1,2,3]} | {'l':[3,1,2]} | {'l':[2,1]} | l[2]
          {'l':[{'i':1,'n':'a'},{'i':2,'n':'b'}]} | {'l':[{'i':3,'n':'a'},{'i':4,'n':'b'}]} | {'l':[{'i':5,'n':'x'},{'i':6,'n':'a'},{'i':7,'n':'b'}]} | l[0]
          {'l':['head','a','end']} | {'l':['head','b','c','end']} | {'l':['head','end']} | ``
          {'l':['head','a','end']} | {'l':['head','b','c','end']} | {'l':['head','a','stop']} | l[2]
          {'l':[1]} | {'l':[2,3]} | {'l':[]} | l
          {'m':{'a':1}} | {'m':{'b':1}} | {'m':{}} | m
          {'t':'/v1?sig=a'} | {'t':'/v1?sig=b'} | {'t':'/v2?sig=c'} | t
          [{'i':1,'n':1},{'i':2,'n':2},{'i':3,'n':3}] | [{'i':4,'n':2},{'i':5,'n':1},{'i':6,'n':3}] | [{'i':7,'n':3},{'i':8,'n':1},{'i':9,'n':2}] | ``
          {'t':'[1,2]'} | {'t':'[1,2]'} | {'t':'[1,3]'} | t[1]
          {'t':'[1,2]'} | {'t':'[1,2]'} | {'t':'[1, 2]'} | t
          """)
  void onlyWhatIsSteadyInTheBaselineCounts(
      String first, String second, String after, String paths) {
    assertThat(
            AnswerComparison.between(value(first), value(second), value(after), any -> true)
                .stream()
                .map(AnswerChange::path)
                .collect(Collectors.joining(" ")))
        .isEqualTo(paths);
  }
}
