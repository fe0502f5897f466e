@import furlong.output.Block
@import furlong.output.Page
@param Block.Figures figures
<dl class="figures">
@for(Block.Figures.Figure figure : figures.figures())
  <div><dt>${Page.text(figure.name())}</dt><dd><strong>${Page.text(figure.value())}</strong> <small>${Page.text(figure.aside())}</small></dd></div>
@endfor
</dl>
