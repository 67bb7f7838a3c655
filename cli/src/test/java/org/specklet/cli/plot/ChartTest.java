package org.specklet.cli.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ChartTest {
    private static final double[] XS = {1, 2, 3};

    @Test
    void usersTextStaysText() throws Exception {
        String hostile = "</text><script>'a' & \"b\" %s";
        Document svg = parse(
                new Chart(hostile, hostile, "\u0001").line(hostile, XS, XS).svg());

        assertThat(svg.getElementsByTagName("script").getLength()).isZero();
        assertThat(texts(svg)).contains(hostile, "\ufffd");
    }

    @Test
    void ticksAreRoundNumbersThatCoverTheData() throws Exception {
        Chart chart = new Chart("", "", "").logY().markers("", new double[] {0.03, 0.58}, new double[] {2e-9, 0.5});

        assertThat(texts(parse(chart.svg()))).contains("0", "0.3", "0.6", "10⁻⁹", "10⁻¹");
    }

    @Test
    void countsAreWholeAndWhatCannotBeNegativeIsNot() throws Exception {
        Chart counts =
                new Chart("", "", "").countsX().countsY().bars("", new double[] {0, 1, 2}, new double[] {1, 0, 2});
        Chart shares = new Chart("", "", "").bars("", new double[] {0.01, 0.05}, new double[] {1, 2});

        assertThat(texts(parse(counts.svg()))).containsOnly("", "0", "1", "2");
        assertThat(texts(parse(shares.svg()))).contains("0").noneMatch(text -> text.startsWith("−"));
    }

    @Test
    void aCurveCanCarryItsValues() throws Exception {
        assertThat(texts(parse(new Chart("", "", "")
                        .withValues()
                        .markedLine("", XS, new double[] {61.27, 88, 93.04})
                        .svg())))
                .contains("61.3", "88", "93");
    }

    @Test
    void pointsThatCannotBeShownAreLeftOut() throws Exception {
        String svg = Chart.figure(
                2,
                List.of(
                        new Chart("gaps", "", "").logY().markedLine("", XS, new double[] {0, Double.NaN, 5}),
                        new Chart("empty", "", "").bars("", new double[0], new double[0]),
                        new Chart("flat", "", "")
                                .heatMap(new double[][] {{0, Double.NaN}}, List.of("r"), List.of("a", "b"))));

        assertThat(svg).doesNotContain("NaN", "Infinity");
        assertThat(parse(svg).getElementsByTagName("circle").getLength()).isOne();
    }

    private static Document parse(String svg) throws Exception {
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(svg)));
    }

    private static List<String> texts(Document svg) {
        NodeList nodes = svg.getElementsByTagName("text");
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
