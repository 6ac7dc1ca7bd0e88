{# python-docx takes far longer cell by cell. The rules are on the table itself, and not in a style,
   so that they survive pasting into another document. #}
{% macro cell(text, column, is_bold, holds_next, is_header=false) %}
<w:tc>
  <w:tcPr>
    <w:tcW w:w="{{ widths[column] }}" w:type="dxa"/>
    {% if is_header %}
    <w:tcBorders><w:bottom w:val="single" w:sz="4" w:color="000000"/></w:tcBorders>
    <w:vAlign w:val="bottom"/>
    {% endif %}
  </w:tcPr>
  <w:p>
    <w:pPr>
      <w:pStyle w:val="TableText"/>
      {% if holds_next %}<w:keepNext/>{% endif %}
      {% if column >= panel.word_columns %}<w:jc w:val="right"/>{% endif %}
    </w:pPr>
    <w:r>{% if is_bold %}<w:rPr><w:b/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ text }}</w:t></w:r>
  </w:p>
</w:tc>
{% endmacro %}
<w:tbl xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:tblPr>
    <w:tblW w:w="{{ widths | sum }}" w:type="dxa"/>
    <w:tblBorders>
      <w:top w:val="single" w:sz="8" w:color="000000"/>
      <w:bottom w:val="single" w:sz="8" w:color="000000"/>
    </w:tblBorders>
    <w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar>
    <w:tblCaption w:val="{{ caption }}"/>
  </w:tblPr>
  <w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
  <w:tr>
    <w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
    {% for text in panel.headers %}{{ cell(text, loop.index0, true, true, true) }}{% endfor %}
  </w:tr>
  {% for row in panel.rows %}
  {% set at = loop.index0 %}
  {% set holds_next = panel.holds_next(at) or (loop.last and has_note) %}
  <w:tr>
    <w:trPr><w:cantSplit/></w:trPr>
    {% for text in row %}{{ cell(text, loop.index0, (at, loop.index0) in panel.emphasized, holds_next) }}{% endfor %}
  </w:tr>
  {% endfor %}
</w:tbl>
