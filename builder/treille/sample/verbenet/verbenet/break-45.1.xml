<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="break-45.1">
  <MEMBERS>
    <MEMBER name="briser"/>
    <MEMBER name="déchirer"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="int_control"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="solid"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Instrument"><SELRESTRS><SELRESTR Value="+" type="solid"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Result"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Patient"/>
      <EXAMPLES><EXAMPLE>Nora a brisé un bol</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Patient {avec} Instrument"/>
      <EXAMPLES><EXAMPLE>Nora a brisé la glace avec une pelle</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/><PREP><SELRESTRS><SELRESTR Value="avec"/></SELRESTRS></PREP><NP value="Instrument"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP se V" syntax="Patient se V"/>
      <EXAMPLES><EXAMPLE>Le bol s'est brisé</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Patient"/><VERB pronominal="true"/></SYNTAX>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="break-45.1-1">
      <MEMBERS>
        <MEMBER name="casser"/>
      </MEMBERS>
      <THEMROLES/>
      <FRAMES>
        <FRAME>
          <DESCRIPTION primary="NP V" syntax="Patient V"/>
          <EXAMPLES><EXAMPLE>La corde a cassé</EXAMPLE></EXAMPLES>
          <SYNTAX><NP value="Patient"/><VERB/></SYNTAX>
        </FRAME>
      </FRAMES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>
