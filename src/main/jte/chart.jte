@import furlong.output.Chart
@import furlong.output.Drawing
@import furlong.output.Page
@param Page page
@param Chart chart
!{var drawings = page.drawings(chart);}
!{boolean tall = drawings.stream().anyMatch(each -> each.lane().y() != null);}
<figure class="${tall ? "tall" : "low"}">
<figcaption>${page.text(chart.caption())}</figcaption>
@if(!chart.legend().isEmpty())
  <ul class="legend">
  @for(int series = 0; series < page.first(chart.legend()).size(); series++)
    <li><svg width="16" height="16" aria-hidden="true" class="${Drawing.colour(series)}">
    @if(chart.hasBars())
      <rect width="16" height="16"></rect><rect width="16" height="16" fill="${Drawing.pattern(series)}"></rect>
    @elseif(chart.isLine(series))
      <line class="line" x2="16" y1="8" y2="8"></line>
    @else
      <use href="${Drawing.shape(series)}" x="8" y="8"></use>
    @endif
    </svg>${page.text(chart.legend().get(series))}</li>
  @endfor
  </ul>
@endif
@for(Drawing drawing : drawings)
  @if(drawing.lane().isHeading())
    <p class="group">${page.text(drawing.lane().label())}</p>
  @else
    @template.lane(page = page, drawing = drawing)
    <%-- The last lane of a tall chart is a screen or more away. --%>
    @if(tall && drawing != drawings.get(drawings.size() - 1))
      @template.axis(page = page, axis = chart.x(), titled = false)
    @endif
  @endif
@endfor
@template.axis(page = page, axis = chart.x(), titled = true)
@template.aside(text = page.leftOut(chart.lanes(), "row"))
@if(drawings.stream().anyMatch(each -> each.marks().size() < each.lane().marks().size()))
  @template.aside(text = "Summarised: an even sample of the points is drawn.")
@endif
</figure>
