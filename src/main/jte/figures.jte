@import furlong.output.Block
@import furlong.output.Page
@param Page page
@param Block.Figures figures
<dl class="figures">
@for(Block.Figures.Figure figure : figures.figures())
  <div><dt>${page.text(figure.name())}</dt><dd><strong>${page.text(figure.value())}</strong> <small>${page.text(figure.aside())}</small></dd></div>
@endfor
</dl>
